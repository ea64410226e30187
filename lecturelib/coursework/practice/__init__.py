"""What a student calls to practise: the self-check, and a chapter's notebook of exercises."""
