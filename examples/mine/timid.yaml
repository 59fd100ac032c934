description: Goes home with the first few lumps.
chart: mine.yaml
