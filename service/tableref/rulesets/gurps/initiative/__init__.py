"""Who acts first: surprise, ambushes, Cascading Waits and Who Draws First?"""
