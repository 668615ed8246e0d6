schema: ../../schema/schema.graphql
documents: graphql-call.ts
emitLegacyCommonJSImports: false
generates:
  generated/graphql/:
    preset: client
    config:
      documentMode: string
      useTypeImports: true
      enumsAsTypes: true
