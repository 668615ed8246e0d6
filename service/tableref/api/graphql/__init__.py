"""The operations as GraphQL fields."""
