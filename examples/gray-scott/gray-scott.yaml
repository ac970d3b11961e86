# Patches grow into a labyrinth. The vti files are a series for ParaView.
source: gray-scott.kw
precision: f32
grid: {size: [512, 512], ghost: 1, edge: periodic}
fields:
  u: {levels: 2}
  v: {levels: 2}
constants: {feed: 0.037, kill: 0.06}
setup: [seed]
step: [react, {kernel: weigh, every: 100}]
steps: 8000
output: {fields: [v], formats: [npy, png, vti], every: 2000}
settings: {flush_denormals: yes}
