"""The operations as REST routes, and their OpenAPI description."""
