"""Read rosters from CSV, TSV, xlsx and Markdown tables, and export one as CSV."""
