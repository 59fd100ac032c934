description: A defender that waits until a track is known to be a striker, and reuses interceptors that lose their target.
extends: nearest_first
chase: {identify: yes, retarget: yes}
