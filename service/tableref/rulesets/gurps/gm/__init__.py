"""The GM's plain tools: any roll, any contest, damage from any source, and edits."""
