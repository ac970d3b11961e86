# The lid-driven cavity at Re 100.
lattice: D2Q9
size: [128, 128]
reynolds: 100
faces: {x-: wall, x+: wall, y-: wall, y+: {wall: [0.1, 0]}}
steps: 100000
steady: 1e-4
