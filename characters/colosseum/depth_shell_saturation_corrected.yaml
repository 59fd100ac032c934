description: The attacker depth_shell_saturation as it was meant, with each drone launched on its slot's bearing.
extends: depth_shell_saturation
launch: {radians_bug: no}
