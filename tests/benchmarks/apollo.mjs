// Apollo Server with tableref's schema and no logic: every burst gets the same real reply.
import { readFileSync } from "node:fs";
import { ApolloServer } from "@apollo/server";
import { startStandaloneServer } from "@apollo/server/standalone";

const [schema, replyFile, port] = process.argv.slice(2);
const reply = JSON.parse(readFileSync(replyFile, "utf8"));
const server = new ApolloServer({
  typeDefs: readFileSync(schema, "utf8"),
  resolvers: { Query: { gurpsShoot: () => reply } },
});
await startStandaloneServer(server, { listen: { host: "127.0.0.1", port: Number(port) } });
