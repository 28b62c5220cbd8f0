"""What a printing press needs of a PDF: process inks, overprint, spot colours and PDF/X."""
