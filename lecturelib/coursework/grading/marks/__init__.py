"""The automatic marks, and the workbooks in which the teacher gives the others."""
