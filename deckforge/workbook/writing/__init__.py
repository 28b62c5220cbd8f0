"""Writes a new workbook: the starter, a dealt deck or the xlsx export."""
