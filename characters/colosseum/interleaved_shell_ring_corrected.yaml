description: The attacker interleaved_shell_ring as it was meant, with each drone launched on its slot's bearing.
extends: interleaved_shell_ring
launch: {radians_bug: no}
