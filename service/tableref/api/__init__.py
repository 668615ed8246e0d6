"""One set of operations, served over both REST and GraphQL."""
