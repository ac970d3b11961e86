# A column of water collapses in a square basin. At a wall, the momentum across it changes sign.
source: shallow-water.kw
precision: f32
grid: {size: [512, 512], ghost: 1, edge: mirror}
fields:
  h: {levels: 2}
  p: {levels: 2, edge: {x: mirror-odd}}
  q: {levels: 2, edge: {y: mirror-odd}}
  h1: {}
  p1: {edge: {x: mirror-odd}}
  q1: {edge: {y: mirror-odd}}
constants: {courant: 0.4}
setup: [column]
step:
  - survey
  - kernel: stage
    with: {new_h: h1, new_p: p1, new_q: q1, h: h_p, p: p_p, q: q_p,
           old_h: h_p, old_p: p_p, old_q: q_p, blend: 0}
  - kernel: stage
    with: {new_h: h, new_p: p, new_q: q, h: h1, p: p1, q: q1,
           old_h: h_p, old_p: p_p, old_q: q_p, blend: 0.5}
steps: 1000
output: {fields: [h], formats: [npy, png]}
