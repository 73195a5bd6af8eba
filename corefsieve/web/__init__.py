"""Every page, with its assets: the explanation, the playground, the editor and the cast."""
