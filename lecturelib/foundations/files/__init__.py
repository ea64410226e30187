"""Reading a user's own file. Start at `reader`.

`delimited` (with `bulk`), `workbook` (with `markup`) or `labelled` makes a `grid`, and `layout`
finds the table in it. `values` types each column, and `summaries` looks for rows that are no cases.
"""
