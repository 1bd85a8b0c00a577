import { markup, type Markup } from '@remit/identity';

/** The ways to sign in. It is open to anyone, so it names no workspace. */
export const signInForms = (nonce: string): Markup => markup`
<form method="post" action="/sign-in">
  <label>Email address <input type="email" name="email" autocomplete="email" required autofocus></label>
  <button>Email me a link</button>
</form>
<hr>
<button id="passkey" type="button">Use a passkey</button>
<p id="problem" role="alert"></p>
<details>
  <summary>Use single sign-on</summary>
  <form action="/sso">
    <label>Your workspace's short name <input name="workspace" autocapitalize="none" required></label>
    <button>Continue</button>
  </form>
</details>
<script src="/sign-in/webauthn.js"></script>
<script nonce="${nonce}">
  async function post(path, body) {
    const response = await fetch(path, { method: 'POST', body: JSON.stringify(body) });
    const answer = await response.json();
    if (!response.ok) throw new Error(answer.message);
    return answer;
  }
  document.getElementById('passkey').addEventListener('click', () =>
    post('/sign-in/challenge', {})
      .then((optionsJSON) => SimpleWebAuthnBrowser.startAuthentication({ optionsJSON }))
      .then((response) => post('/sign-in/passkey', response))
      .then(({ page }) => location.assign(page))
      .catch(({ name, message }) => {
        document.getElementById('problem').textContent = name === 'NotAllowedError' ? 'No passkey was used.' : message;
      }));
</script>`;
