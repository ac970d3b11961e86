source: all.kw
grid: {size: [16], ghost: 1, edge: periodic}
fields: {u: {value: 1}, v: {}}
constants: {a: 0.25}
step: [smooth, reflect, flip, deposit, shake]
steps: 1
