/** What the operators that test the cluster's routes say of the certificate that answers. */
import type { Troubled } from './operators';
import { depths, type Found } from './survey';

const refusal = /"https:\/\/([\w.-]+)[^"\s]*": (?:tls: [a-z ]+: )?(x509: certificate (?:signed by|is valid for).*)/;

/** The routes that the operators test, under any ingress domain, and any other name under the usual one. */
const route =
  /^(?:oauth-openshift|console-openshift-console|canary-openshift-ingress-canary)\.(?!.*\.svc\b)|^[\w-]+\.apps\./;

/** A log has such errors from every install's first minutes. A condition has one only for as long as it is so. */
export function untrustedRoutes({ component, conditions }: Troubled): Found[] {
  return conditions.flatMap(({ message = '', quote }): Found[] => {
    const [, host, error] = refusal.exec(message) ?? [];
    if (!host || !error || !route.test(host)) return [];
    return [
      {
        rule: 'certificate/route-refused',
        about: 'routes',
        quotes: [quote('x509: ')],
        names: { host, message: error },
        depth: depths.operator,
        says: `the ${component.id} operator refuses the certificate of a route`,
      },
    ];
  });
}
