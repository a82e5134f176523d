/** The pieces that the page's sections share. */
import type { Location } from '../../bundle';
import type { Advice, Evidence } from '../../diagnosis';
import { briefIds, lastWords, shortened } from '../excerpt';
import { clock, isWebLink, splitCode } from '../wording';
import { html, type Content, type Html } from './html';
import type { OverviewMessage } from './messages';

/** Characters of a log line that are shown before and after its match. */
const context = { before: 220, after: 220 };

const programs =
  /^(?:sudo|oc|kubectl|openshift-install|bootstrap-triage|ssh|ssh-\w+|curl|dig|nslookup|getent|host|ping|nc|ip|ss|nmcli|podman|skopeo|crictl|journalctl|systemctl|timedatectl|hostnamectl|chronyc|date|openssl|jq|df|free|lsblk|fio|cat|ls|grep|rm|export|rpm-ostree|coreos-installer|agent-gather|aws|az|gcloud|govc|openstack|ibmcloud|virsh|ipmitool|firewall-cmd) /;

/** As the value of `data-message`. Non-ASCII is escaped, so that a file's name comes back exactly. */
export function encode(message: OverviewMessage): string {
  return JSON.stringify(message).replace(
    /[^ -~]|\[/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function at({ file, line, range }: Location): Location {
  return { file, line, range };
}

export function button(style: string, message: OverviewMessage, label: Content, title?: string): Html {
  const tip = title && html` title="${title}"`;
  return html`<button type="button" class="${style}" data-message="${encode(message)}" ${tip}>${label}</button>`;
}

export function link(location: Location, label: Content, style = 'link'): Html {
  return button(style, { type: 'open', location: at(location) }, label, `Open ${location.file}:${location.line}`);
}

export function section(title: string, body: Content, note?: string): Html {
  return html`<section>
    <h2>${title}${note && html` <span class="note">${note}</span>`}</h2>
    ${body}
  </section>`;
}

/** Shows the first `shown` items, and the rest on request. */
export function withMore(id: string, items: Html[], shown: number): Content {
  if (items.length <= shown + 1) return items;
  const rest = html`<details class="more" id="${id}">
    <summary>${shown > 0 ? `${items.length - shown} more` : `Show all ${items.length}`}</summary>
    ${items.slice(shown)}
  </details>`;
  return [items.slice(0, shown), rest];
}

export function prose(text: string): Content {
  return splitCode(briefIds(text)).map((part, position) => (position % 2 ? html`<code>${part}</code>` : part));
}

/** Advice in which each command has a copy button. A command that ends it gets a line of its own. */
export function instruction(text: string): Content {
  const parts = splitCode(text);
  const last = parts.length - 2;
  const endsOnCommand = isCommand(parts[last] ?? '') && /^\.?$/.test(parts.at(-1) ?? '');
  return parts.slice(0, endsOnCommand ? -1 : undefined).map((part, position) => {
    if (position % 2 === 0) return part;
    if (!isCommand(part)) return html`<code>${part}</code>`;
    const style = endsOnCommand && position === last ? 'command block' : 'command';
    return html`<span class="${style}"><code>${part}</code>${copyButton}</span>`;
  });
}

function isCommand(code: string): boolean {
  return programs.test(code) || /^[\w./-]+ (?:.* )?(?:--?\w|\| )/.test(code);
}

// The script copies the text that the page shows beside it, so that nothing unseen reaches a terminal.
const copyButton = html`<button type="button" class="copy" title="Copy command" aria-label="Copy command">
  <svg viewBox="0 0 14 14" aria-hidden="true">
    <path class="sheets" d="M4.5 4.5h8v8h-8zM9.5 2.5v-1h-8v8h1" />
    <path class="done" d="m2 7.5 3.5 3.5 6.5-8" />
  </svg>
</button>`;

export function nextSteps({ nextSteps, docs }: Advice): Html {
  return html`<ol class="steps">
      ${nextSteps.map((step) => html`<li>${instruction(step)}</li>`)}
    </ol>
    ${isWebLink(docs) && html`<p><a href="${docs}" title="${docs}">Read the documentation</a></p>`}`;
}

export function quote(evidence: Evidence): Html {
  const { file, line, host, time } = evidence;
  const name = briefIds(file.slice(file.lastIndexOf('/') + 1));
  const around = { type: 'timeline', location: at(evidence) } as const;
  return html`<figure class="quote">
    <figcaption>
      ${link(evidence, `${name}:${line}`)}
      <span class="note">${[host, time && `${clock(time)} UTC`].filter(Boolean).join(' · ')}</span>
      ${time && button('link aside', around, 'Timeline', 'Show all hosts around this moment')}
    </figcaption>
    <pre>${highlighted(evidence)}</pre>
  </figure>`;
}

function highlighted({ text, range, textStart = 0, unfolded }: Evidence): Content {
  if (unfolded) return shortened(briefIds(unfolded), context.before + context.after);
  const start = Math.min(text.length, Math.max(0, (range?.start ?? 0) - textStart));
  const end = Math.max(start, (range?.end ?? 0) - textStart);
  const before = briefIds(text.slice(0, start));
  const after = briefIds(text.slice(end));
  const isCut = before.length > context.before || textStart > 0;
  const room = range ? context.after : context.before + context.after;
  return [
    isCut ? `…${lastWords(before, context.before)}` : before,
    end > start && html`<mark>${briefIds(text.slice(start, end))}</mark>`,
    shortened(after, room),
  ];
}
