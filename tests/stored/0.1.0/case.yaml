version: 1
lattice: D2Q9
collision: trt
precision: f32
size: [11, 9]
viscosity: 0.05
ramp: 10
faces: {x-: wall, x+: wall, y-: wall, y+: {wall: [0.1, 0]}}
obstacles: [{box: {from: [4, 3], to: [6, 5]}}]
steps: 40
