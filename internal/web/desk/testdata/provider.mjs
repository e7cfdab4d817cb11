// A real OpenID Connect provider on loopback, for one client whose callback is the first argument. It prints its
// issuer. Its sign-in form takes any account, as JSON: {"sub", "email", "email_verified"}.
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

const server = createServer().listen(0, "127.0.0.1");
await new Promise((resolve) => server.once("listening", resolve));
const issuer = `http://localhost:${server.address().port}`;
const accounts = new Map();

const provider = new Provider(issuer, {
  clients: [{ client_id: "desk", client_secret: "the secret", redirect_uris: [process.argv[2]] }],
  claims: { email: ["email", "email_verified"] },
  cookies: { keys: ["for tests"] },
  features: { devInteractions: { enabled: false } },
  pkce: { required: () => true },
  findAccount: (_, accountId) => ({ accountId, claims: () => accounts.get(accountId) }),
});
const answer = provider.callback();

async function interact(request, response) {
  if (request.method === "GET") {
    response.setHeader("Content-Type", "text/html");
    return response.end(`<link rel="icon" href="data:,"><form method="post"><input name="account"><button>Go</button>`);
  }
  const account = JSON.parse(new URLSearchParams(await text(request)).get("account"));
  accounts.set(account.sub, account);
  const grant = new provider.Grant({ accountId: account.sub, clientId: "desk" });
  grant.addOIDCScope("openid email");
  const result = { login: { accountId: account.sub }, consent: { grantId: await grant.save() } };
  return provider.interactionFinished(request, response, result);
}

server.on("request", (request, response) => {
  // It forgets who was here, so that each sign-in asks again.
  request.headers.cookie = (request.headers.cookie ?? "").replaceAll(/_session[^;]*;?/g, "");
  return request.url.startsWith("/interaction/") ? interact(request, response) : answer(request, response);
});
console.log(`issuer ${issuer}`);
