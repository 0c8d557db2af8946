"""How the pages look. The charts' colours can be told apart with any kind of colour blindness."""

STYLE = """
:root { color-scheme: light dark; --paper: #fcfbf9; --ink: #22272e; --quiet: #5d6672;
  --rule: #e2e0db; --card: #f2f0eb;
  --0: #0b6fa8; --1: #d0660a; --2: #00896b; --3: #b85c94; --4: #7b7f86; }
@media (prefers-color-scheme: dark) {
  :root { --paper: #191c20; --ink: #e3e5e8; --quiet: #9fa7b2; --rule: #33383f; --card: #22262c;
    --0: #62b3e8; --1: #f0a04b; --2: #3cc4a0; --3: #e08fbf; --4: #a5aab2; }
}
body { margin: 0; background: var(--paper); color: var(--ink);
  font: 15px/1.5 system-ui, "Segoe UI", sans-serif; }
main { max-width: 68rem; margin: 0 auto; padding: 2rem 1.5rem 5rem; }
h1 { font-size: 1.9rem; font-weight: 600; margin: 0 0 1rem; }
h2 { font-size: 1.35rem; font-weight: 600; margin: 3rem 0 0; }
h3 { font-size: 1rem; font-weight: 600; margin: 1.8rem 0 .4rem; }
p { max-width: 46rem; overflow-wrap: anywhere; }
.note { color: var(--quiet); font-size: .87rem; margin: .5rem 0; }
dl { display: flex; flex-wrap: wrap; gap: .75rem; margin: 1.2rem 0; }
dl div { flex: 1 1 8rem; display: flex; flex-direction: column-reverse; justify-content: flex-end;
  padding: .8rem 1rem; border-radius: .5rem; background: var(--card); }
dt { color: var(--quiet); font-size: .87rem; }
dd { margin: 0; font-size: 1.5rem; font-weight: 600; }
section { overflow-x: auto; }
.columns { display: grid; gap: 0 2.5rem;
  grid-template-columns: repeat(auto-fill, minmax(min(24rem, 100%), 1fr)); }
.columns:has(> :nth-child(3)) { grid-template-columns: repeat(auto-fill, minmax(17rem, 1fr)); }
table { width: 100%; border-collapse: collapse; font-size: .9rem; }
th, td { padding: .22rem 0 .22rem 1rem; border-bottom: 1px solid var(--rule); }
th:first-child, td:first-child { padding-left: 0; }
th { color: var(--quiet); font-weight: 500; vertical-align: bottom; }
.name { text-align: left; overflow-wrap: break-word; unicode-bidi: isolate; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
td.number { white-space: nowrap; }
details { border-bottom: 1px solid var(--rule); }
details[open] { padding-bottom: 2rem; }
summary { padding: .5rem 0; cursor: pointer; overflow-wrap: anywhere; }
summary .note { margin-left: .8rem; }

svg { display: block; width: 100%; max-width: 44rem; height: auto; }
svg text { fill: var(--quiet); font-size: 12px; }
svg .background, svg path { fill: none; }
svg .axis .line { stroke: var(--rule); }
svg .axis.x text, svg .title { text-anchor: middle; }
svg .axis.y text { text-anchor: end; }
svg .series .line { stroke: var(--colour); stroke-width: 2; stroke-linejoin: round; }
svg .dot, svg .legend rect { fill: var(--colour); }
svg .color-0 { --colour: var(--0); }
svg .color-1 { --colour: var(--1); }
svg .color-2 { --colour: var(--2); }
svg .color-3 { --colour: var(--3); }
svg .color-4 { --colour: var(--4); }
"""
