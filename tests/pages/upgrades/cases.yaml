# Changes that real upgrades brought. Each takes a one-line edit.
# The folder's chapter.yaml is run on before.html, and `repair --write` is called on after.html. The server accepts every write.
# The chapter then holds each text in `has`, and `run` passes. `exit`: repair's code, if not 0. `then`: keys added to manual.yaml before it.
autosave-sent-twice: { trap: No target broke. The app saves its layout once more., has: [Open panel] }
tooltip-reworded: { trap: An icon in the same place has a reworded tooltip., has: [Total this row] }
role-changed: { trap: Only the role changed. The lock expects a write that is now listed as a read., then: { reads: [PUT /layout] }, has: [Show history] }
gained-a-twin: { trap: An intact step sends a further write. The text then stands in two places., has: [within] }
role-moved-to-input: { trap: The combobox role moved from the wrapper to its field., has: [Search Packages] }
endpoint-moved: { trap: An intact step posts to a new path. The step after it is broken., has: [logInDialogIcon] }
two-broken-steps: { trap: The second break cannot be repaired. The repair of the first has to be kept., exit: 1, has: [details-open, "testid: print"] }
