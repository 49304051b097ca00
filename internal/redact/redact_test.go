package redact

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"
)

const uuid = "4be1c7d2-90aa-31f6-7c5e-d81f02b6a9e3"

// In these, what stands between « and » must go, and all else must stay. UUID stands for one.
// Tokens with a well-known prefix are split by ¦, so that secret scanners leave this file alone.
var cases = []string{
	`token=«UUID» alloc_id=UUID`,
	`token="«UUID»" node_id=UUID`,
	`  token   = "«UUID»"`,
	`token = «abc»`,
	`{"Token":"«UUID»","AccessorID":"UUID","SecretID": "«UUID»"}`,
	`SecretID:         «UUID»`,
	`Secret ID    = «UUID»`,
	`secret_id             «UUID»`,
	`ACL token «UUID» not found`,
	`failed to revoke token: «UUID»: permission denied`,
	`password: «swordfish»`,
	`tokens=[«UUID» «UUID»] alloc_id=UUID`,
	`tokens=[<nil> «UUID»]`,
	`tokens="[«UUID» «UUID»]" alloc_id=UUID`,
	`tokens=["«UUID»" "«UUID»" , "«UUID»"] UUID`,
	`tokens=[ «UUID» [redacted] «UUID» ] UUID`,
	`tokens=«UUID»,«UUID», alloc UUID`,
	`{"tokens":12,"k8s_node1":"UUID"}`,
	`revoking tokens: [«UUID», «UUID»] for alloc UUID`,
	`{"api_tokens": ["«ab12cd34ef»", "«UUID»"], "secrets": "«k3y-Mat3rial»"}`,
	`passwords=«Tr0ub4dor» secrets=«9f3Kq8Zr1Lm7Xc2Vb6Nt4Hs0» secrets=/srv/app/secrets tokens=12 tokens=[] secrets=[db cache]`,
	`failed to revoke tokens: error=timeout; reading secrets: permission denied; expired tokens: 1500`,
	`"private_key_id": "«3f9a1c0e7b2d4856a9e1f0c3b7d2a4e6c8b1d0f5»"`,
	`postgres://app:«p@ss/w0rd»@db.internal:5432/app`,
	`https://ci:«pw»@registry/@scope/pkg https://ci:«pw»@git.example/x.git@v1 docker://ci:«pw»@registry/app@sha256:ab12`,
	`connecting with password: «Tr0ub-4dor» to db`,
	`db_password: «swordfish»`,
	`password = "«two words \" and a quote»" user = "app"`,
	`host=db password=«a,b;c&d» sslmode=disable`,
	`{Address:127.0.0.1:8500 Token:«UUID» TokenFile:/etc/token}`,
	`X-Consul-Token: «UUID»`,
	`curl -H "X-Vault-Token: «root»" -H 'X-Nomad-Token: «UUID»'`,
	`map[X-Consul-Token:[«UUID»] Accept:[*/*]]`,
	`{"X-Vault-Token":["«abc»"]}`,
	`Authorization: Bearer «abcdef»`,
	`"Authorization": "Basic «dXNlcjpwYXNz»"`,
	`sent Bearer «a1b2c3d4e5»`,
	`Cookie: «sid=abc; other=def»`,
	`'x-consul-token', '«UUID»'`,
	`'authorization', 'Bearer «abc»'`,
	"\"key\": \"x-consul-token\",\n    \"value\": \"«UUID»\"",
	"initial_metadata {\n  key: \"x-consul-token\"\n  value: \"«UUID»\"\n}",
	"- name: DB_PASSWORD\n  value: «swordfish»",
	`      "value": "«UUID»"`,
	`consul connect envoy -token «UUID» -proxy-id _nomad-task-UUID-group-api`,
	`nomad status -token=«UUID» --password «swordfish»`,
	`args=["-token", "«UUID»", "-bootstrap"]`,
	`CONSUL_HTTP_TOKEN=«UUID» NOMAD_ALLOC_ID=UUID PWD=/srv DB_PASS=«abc»`,
	`export AWS_SECRET_ACCESS_KEY=«q7Rt/Ym2KxP0+vLs9/Zb3NcW8dHf1JgA5uEo6TiX»`,
	`CONSUL_HTTP_AUTH=«user:pw» APP_KEY=«9f3Kq8Zr1Lm7Xc2Vb6Nt4Hs0»`,
	`encrypt = "«pQ3v0mYxk1T9c8LhZr2Wn5uJ7aEe4GdBsOiXfK6tNyA=»"`,
	`consul keyring -install «pQ3v0mYxk1T9c8LhZr2Wnw==»`,
	`failed to install key=«pQ3v0mYxk1T9c8LhZr2Wnw==»`,
	"tokens {\n  agent = \"«UUID»\"\n  default = \"«UUID»\"\n  initial_management = \"«UUID»\"\n}",
	`Unseal Key 2: «pQ3v0mYxk1T9c8LhZr2Wn5uJ7aEe4GdBsOiXfK6tNyAb»`,
	`"unseal_keys_b64": ["«pQ3v0mYxk1T9c8LhZr2Wn5uJ7aEe4GdBsOiXfK6tNyAb»", "«aQ3v0mYxk1T9c8LhZr2Wn5uJ7aEe4GdBsOiXfK6tNyAb»"]`,
	`postgres://app:«s3-cret»@db:5432/app: password authentication failed for user "app"`,
	`redis://:«p@ss»@cache:6379 amqp://app:«a/b»@mq/`,
	`git::https://«9f3Kq8Zr1Lm7Xc2Vb6Nt4Hs0»@git.example/x.git`,
	`next=https%3A%2F%2Fapp%3A«pw»%40host%2F`,
	`dsn=app:«pw»@tcp(db:3306)/app`,
	`curl -u admin:«pw» http://host`,
	`GET http://host/a.tgz?token=«dl-1»&v=2: bad response code: 404`,
	`GET http://host/a.tgz?v=2&token=«dl-1»: bad response code: 404`,
	`?X-Amz-Credential=«AK%2F2026»&X-Amz-Signature=«ab12»&X-Amz-Expires=60`,
	`?aws_access_key_id=«abc»&aws_access_key_secret=«a/b»&sshkey=«LS0t»&sig=«x%3D»&ref=main`,
	`url=http%3A%2F%2Fhost%2F%3Ftoken%3D«abc»%26v%3D2`,
	`/v1/acl/info/«UUID»?stale /v1/auth/token/lookup/«abc» /v1/acl/token/UUID`,
	`Post https://hooks.slack.com/services/«T0/B0/abc»: EOF`,
	`using «hvs¦.CAESIJq8Zr1Lm7Xc2Vb6Nt4Hs0aa» and «s¦.9f3Kq8Zr1Lm7Xc2Vb6Nt4Hs0».`,
	`identity «eyJ¦hbGciOiJub25lIn0.eyJzdWIiOiJ4In0.c2ln» expired`,
	`«AKIA¦Q7RTYM2KXP0VLS9Z» «ghp¦_9f3Kq8Zr1Lm7Xc2Vb6Nt4Hs09f3Kq8Zr1Lm7»`,
	"-----BEGIN EC PRIVATE¦ KEY-----\n«MHcCAQEEIq8Zr1Lm7Xc2Vb6Nt4Hs0+/9f3Kq8Zr1Lm7»\n«Ab==»\n-----END EC PRIVATE KEY-----\nnext",
	"key=\"-----BEGIN PRIVATE¦ KEY-----\n  | «MHcCAQEEIq8Zr1Lm7Xc2Vb6Nt4Hs0+/9f3Kq8Zr1Lm7»\ncut short",
	`Mar 04 05:06:07 rack-2 app[3]: «MHcCAQEEIq8Zr1Lm7Xc2Vb6Nt4Hs0+/9f3Kq8Zr1Lm7pQ3v0mYxk1T9c8LhZr2Wn»`,
	`«+HcCAQEEIq8Zr1Lm7Xc2Vb6Nt4Hs0+/9f3Kq8Zr1Lm7pQ3v0mYxk1T9c8LhZr2Wn5uJ7aE»`,
	`https_proxy=app:«Tr0ub4dor»@proxy:3128 jdbc:oracle:thin:app/«tiger»@db:1521`,
	`mysql -u app -p«swordfish» -P3306; redis-cli -h cache -a «swordfish» ping`,
	`requirepass «swordfish» and CREATE USER app IDENTIFIED BY '«two words»'`,
	`<user>app</user><password>«two words»</password>`,
	`the token is «UUID» DB_PW=«abc» passcode=«123456»`,
	`APP_KEY=base64:«pQ3v0mYxk1T9c8LhZr2Wn5uJ7aEe4GdBsOiXfK6tNyA=»`,
	`Post https://api.telegram.org/bot1234:«AAq8Zr1-Lm7»/sendMessage`,

	`the token is expired, the password is required: use <password> or <token>`,
	`app:V1rc2@sha256:ab serviceAccount:ci-12@shop.test jdbc:oracle:thin:@db:1521/app`,
	`digest 3f1c8e0d4b2177d041c29a553f1c8e0d4b2177d041c29a553f1c8e0d4b2177d0`,
	`failed to derive token: permission denied`,
	`failed to renew token: EOF`,
	`failed to read token: 403 (ACL not found)`,
	`token: x509: certificate signed by unknown authority`,
	`could not get token: 10.0.0.1:8500 refused`,
	`task_hook.consul_si_token: derived SI token: alloc_id=UUID task=web`,
	`Error resolving token: error="rpc error"`,
	`Missing: vault.read(secret/apps/db) secret="secret/apps/db" secret: kv/data/app2`,
	`{{ with secret "secret/apps/db" }}{{ .Data.password }}{{ end }}`,
	`token with AccessorID 'UUID' lacks permission accessor_id=UUID token_accessor=UUID`,
	`token=00000000-0000-0000-0000-000000000002 token=<hidden> token="" token= eval_id=UUID`,
	`key=config/api/db_url key="UUID" key_file=/etc/a.key CONSUL_CLIENT_KEY=dc1-client-0-key.pem`,
	`{"Topic":"Node","Key":"UUID","NextToken":"UUID"} agent=UUID`,
	`Encrypt: Gossip: false, TLS-Outgoing: false, Auto-Encrypt-TLS: false`,
	`set the -token flag, or token = "${CONSUL_TOKEN}"`,
	`failed to verify signature: crypto/rsa: verification error`,
	`authorization: failed to fetch credentials: NoCredentialProviders: no valid providers`,
	`Access denied (using password: YES) bypass=1`,
	`ssh://git@host/x http://host:8500/v1/kv/a@b docker://registry/app:v1@sha256:ab`,
	`open /secrets/vault_token: no such file; image hashicorp/vault-token:1.2.3a`,
	"-----BEGIN CERTIFICATE-----\nMHcCAQEEIq8Zr1Lm7Xc2Vb6Nt4Hs0+/9f3Kq8Zr1Lm7\n-----END CERTIFICATE-----",
}

func expand(c string) (in, want string) {
	c = strings.NewReplacer("UUID", uuid, "¦", "").Replace(c)
	for i, part := range strings.Split(strings.ReplaceAll(c, "»", "«"), "«") {
		in += part
		if i%2 == 1 {
			part = Marker
		}
		want += part
	}
	return in, want
}

func TestText(t *testing.T) {
	asJSON := func(s string) string {
		b, _ := json.Marshal(s)
		return string(b)
	}
	wraps := map[string]func(string) string{
		"plain":        func(s string) string { return s },
		"hclog value":  func(s string) string { return "error=" + strconv.Quote("said:\n"+s) },
		"JSON in JSON": func(s string) string { return asJSON("said: " + asJSON("said:\n"+s)) },
	}
	for name, wrap := range wraps {
		for _, c := range cases {
			// Go's JSON spells these as \u0026, and a lone value has to open the text.
			if name == "JSON in JSON" && strings.ContainsAny(c, "<>") || name == "JSON in JSON" && strings.Contains(c, "c&d") ||
				name != "plain" && strings.HasPrefix(c, `      "value"`) {
				continue
			}
			in, want := expand(c)
			if got := Text(wrap(in)); got != wrap(want) {
				t.Errorf("%s:\n  in %s\n got %s\nwant %s", name, wrap(in), got, wrap(want))
			}
		}
	}
}

func TestLongSecretGoesWhole(t *testing.T) {
	for _, quote := range []string{"", `"`} {
		if got := Text("token=" + quote + strings.Repeat("a1", 5000) + quote + " x"); got != "token="+quote+Marker+quote+" x" {
			t.Errorf("got %.80s", got)
		}
	}
}

func TestCleanTextAllocatesNothing(t *testing.T) {
	for _, c := range cases {
		_, clean := expand(c)
		if n := testing.AllocsPerRun(5, func() { Text(clean) }); n > 0 {
			t.Errorf("%v allocations for %s", n, clean)
		}
	}
}

func FuzzText(f *testing.F) {
	for _, c := range cases {
		in, _ := expand(c)
		f.Add(in)
	}
	f.Fuzz(func(t *testing.T, in string) {
		out := Text(in)
		if again := Text(out); again != out {
			t.Errorf("not idempotent:\n%q\n%q\n%q", in, out, again)
		}
		if strings.Count(out, "\n") != strings.Count(in, "\n") {
			t.Errorf("lines changed:\n%q\n%q", in, out)
		}
	})
}

func BenchmarkText(b *testing.B) {
	line := `2026-03-01T10:00:00.000Z [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=` + uuid +
		` task=web type=Killing msg="Vault: failed to derive vault token: permission denied" failed=true`
	for name, in := range map[string]string{
		"clean":      line,
		"secret":     line + " token=" + uuid,
		"only names": strings.Repeat("key:token:://", 80_000),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(in)))
			b.ReportAllocs()
			for b.Loop() {
				Text(in)
			}
		})
	}
}
