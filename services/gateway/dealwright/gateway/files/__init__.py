"""How files get in: from a CSV or a workbook to reference records and leads."""
