version: 1
source: rod.kw
grid: {size: [4000], ghost: 1, edge: periodic}
fields: {u: {levels: 2}}
constants: {rate: 0.25}
settings: {fuse: 3}
step: [diffuse]
steps: 1000000000
