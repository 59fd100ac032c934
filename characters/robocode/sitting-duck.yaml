description: A sparring partner that neither moves nor fires.
chart: robocode

patrol: {enabled: true, speed: 0}
gun:
  enabled: false
  views: {general: off, recent: off, circular: off}
