"""Quotations, speakers, the growing clusters and their indexes."""
