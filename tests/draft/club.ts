import { text } from "node:stream/consumers";
import { manual, project, serve } from "../support/project.js";

const WORDS = {
  en: {
    heading: "Members",
    add: "Add member",
    dialog: "New member",
    name: "Name",
    password: "Password",
    team: "Team",
    teams: ["Sales", "Audit", "Support"],
    plan: "Plan",
    plans: ["Monthly", "Yearly"],
    save: "Save",
    remove: "Remove",
    saved: "Member #ID was saved at TIME.",
    taken: "That name is taken.",
  },
  de: {
    heading: "Mitglieder",
    add: "Mitglied anlegen",
    dialog: "Neues Mitglied",
    name: "Nachname",
    password: "Kennwort",
    team: "Abteilung",
    teams: ["Vertrieb", "Revision", "Kundendienst"],
    plan: "Tarif",
    plans: ["Monatlich", "Jährlich"],
    save: "Speichern",
    remove: "Entfernen",
    saved: "Mitglied #ID wurde um TIME gespeichert.",
    taken: "Der Name ist vergeben.",
  },
};

const PAGE = `<!doctype html><meta charset="utf-8"><title>Club</title>
<style>body{font:15px sans-serif;margin:24px} label,.field{display:block;margin:10px 0} td{padding:4px 12px} [role=option]{padding:4px}</style>
<script>
const w = ${JSON.stringify(WORDS)}[navigator.language.slice(0, 2)];
const teams = w.teams.map((label, value) => ({ label, value })).sort((a, b) => a.label.localeCompare(b.label));
document.write(\`<h1>\${w.heading}</h1><button onclick="box.showModal()">\${w.add}</button><p role="status" id="said"></p>
<table><tbody id="rows"></tbody></table>
<dialog id="box" aria-label="\${w.dialog}"><form onsubmit="event.preventDefault(); save(this)"><h2>\${w.dialog}</h2>
<label>\${w.name} <input name="member"></label><label>\${w.password} <input name="secret" type="password"></label>
<label>\${w.team} <select name="team"><option value=""></option>\${teams.map((each) => \`<option value="\${each.value}">\${each.label}</option>\`).join("")}</select></label>
<div class="field"><span id="plan-label">\${w.plan}</span> <button type="button" id="plan" role="combobox" aria-labelledby="plan-label" aria-controls="plans" aria-expanded="false" onclick="showPlans(plans.hidden)">–</button>
<div id="plans" role="listbox" hidden>\${w.plans.map((each) => \`<div role="option" onclick="plan.textContent = this.textContent; showPlans(false)">\${each}</div>\`).join("")}</div></div>
<p role="alert" class="error" id="fault"></p><button>\${w.save}</button></form></dialog>\`);
function showPlans(open) { plans.hidden = !open; plan.ariaExpanded = String(open); }
async function list() {
  const members = await (await fetch("/api/members")).json();
  rows.replaceChildren(...members.map(({ id, member }) => {
    const row = document.createElement("tr");
    row.insertCell().textContent = member;
    const onclick = () => fetch("/api/members/" + id, { method: "DELETE" }).then(list);
    row.insertCell().append(Object.assign(document.createElement("button"), { textContent: w.remove, onclick }));
    return row;
  }));
}
async function save(form) {
  const answer = await fetch("/api/members", { method: "POST", body: JSON.stringify(Object.fromEntries(new FormData(form))) });
  if (!answer.ok) return void (fault.textContent = w.taken);
  const { id, time } = await answer.json();
  await list();
  box.close();
  said.textContent = w.saved.replace("ID", id).replace("TIME", time);
}
list();
</script>`;

/**
 * A small app in English and German without test ids, and a project for it. Its ids go on counting after a reset.
 * `posted` holds every member that was sent to it.
 */
export async function club({ reset = true, settings = {}, files = {}, routes = {} } = {}) {
  const seed = () => ["Ada", "Grace"].map((member, index) => ({ id: index + 1, member }));
  let members = seed();
  let nextId = 500;
  const posted = [];
  const json = (response, status, body) =>
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  const app = await serve({
    "/": PAGE,
    "GET /api/members": (_request, response) => json(response, 200, members),
    "POST /api/members": async (request, response) => {
      const sent = JSON.parse(await text(request));
      posted.push(sent);
      if (members.some(({ member }) => member === sent.member)) return json(response, 409, {});
      members.push({ id: ++nextId, member: sent.member });
      json(response, 201, { id: nextId, time: new Date().toISOString().slice(11, 19) });
    },
    "/api/members/*": (request, response) => {
      members = members.filter(({ id }) => !request.url.endsWith(`/${id}`));
      json(response, 200, {});
    },
    "/reset": (_request, response) => {
      members = seed();
      response.end();
    },
    ...routes,
  });
  const made = await project({
    "manifest/manual.yaml": manual(app.url, {
      app: { url: app.url, reset: reset ? "node reset.mjs" : undefined },
      ...settings,
    }),
    "reset.mjs": `await fetch("${app.url}/reset");`,
    ...files,
  });
  return { ...made, app, posted, [Symbol.asyncDispose]: () => app.close().then(made.remove) };
}
