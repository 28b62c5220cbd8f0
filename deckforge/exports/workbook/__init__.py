"""The one workbook writer, shared by the starter, the dealt deck and the xlsx export."""
