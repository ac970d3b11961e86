# A shot gather over a dipping layer, with a free surface and absorbing layers. Lengths are in metres
# and times in seconds. Try --const h=2.5, and open out/report.html.
source: shot.kw
constants: {h: 5, dt: 0.4 * h / 3000, duration: 1, frequency: 20, layer: 200}
grid:
  size: [2000 / h + 1, 1000 / h]
  ghost: 4
  spacing: h
  origin: [0, h / 2 - 1000]
  edge: {x: zero, y-: zero, y+: mirror-odd}   # the surface is the top face, at y = 0
fields:
  u: {levels: 3}
  k: {}
  damping: {}
arrays:
  wavelet: {shape: [steps, 1]}
points:
  shot: [[1002.5, -22]]
  phones: [[205, -14], [225, -14], [245, -14], [265, -14], [285, -14], [305, -14], [325, -14],
           [345, -14], [365, -14], [385, -14], [405, -14], [425, -14], [445, -14], [465, -14],
           [485, -14], [505, -14], [525, -14], [545, -14], [565, -14], [585, -14], [605, -14],
           [625, -14], [645, -14], [665, -14], [685, -14], [705, -14], [725, -14], [745, -14],
           [765, -14], [785, -14], [805, -14], [825, -14], [845, -14], [865, -14], [885, -14],
           [905, -14], [925, -14], [945, -14], [965, -14], [985, -14], [1005, -14], [1025, -14],
           [1045, -14], [1065, -14], [1085, -14], [1105, -14], [1125, -14], [1145, -14], [1165, -14],
           [1185, -14], [1205, -14], [1225, -14], [1245, -14], [1265, -14], [1285, -14], [1305, -14],
           [1325, -14], [1345, -14], [1365, -14], [1385, -14], [1405, -14], [1425, -14], [1445, -14],
           [1465, -14], [1485, -14], [1505, -14], [1525, -14], [1545, -14], [1565, -14], [1585, -14],
           [1605, -14], [1625, -14], [1645, -14], [1665, -14], [1685, -14], [1705, -14], [1725, -14],
           [1745, -14], [1765, -14], [1785, -14], [1805, -14]]
setup: [model, {kernel: ricker, cells: [[0, 0]]}]
step:
  - propagate
  - {inject: wavelet, at: shot, into: u, factor: k}
  - {sample: u, at: phones, into: gather}
steps: round(duration / dt)
output: {fields: [u], formats: [npy, png], every: round(0.1 / dt)}
settings: {flush_denormals: yes}
