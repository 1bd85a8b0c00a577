import { once } from 'node:events';
import { eventually } from './eventually.js';
import { freePort } from './test-server.js';

export interface ReceivedMail {
  readonly to: string;
  readonly subject: string;
  readonly text: string;
}

/** A real SMTP server on loopback. Give its `url` to a server as `SMTP_URL`. */
export class Mailbox {
  private constructor(
    readonly url: string,
    readonly received: readonly ReceivedMail[],
    readonly close: () => Promise<void>,
  ) {}

  static async open(): Promise<Mailbox> {
    const { SMTPServer } = await import('smtp-server');
    const { simpleParser } = await import('mailparser');
    const received: ReceivedMail[] = [];
    const server = new SMTPServer({
      disabledCommands: ['AUTH', 'STARTTLS'],
      disableReverseLookup: true,
      closeTimeout: 100,
      onData: (stream, { envelope }, done) => {
        simpleParser(stream).then(({ subject = '', text = '' }) => {
          received.push(...envelope.rcptTo.map(({ address }) => ({ to: address, subject, text })));
          done();
        }, done);
      },
    });
    const port = await freePort();
    await once(server.listen(port, '127.0.0.1'), 'listening');
    return new Mailbox(`smtp://127.0.0.1:${port}`, received, () => new Promise((resolve) => server.close(resolve)));
  }

  /** Waits for mail to this address, and returns the latest. */
  latestTo(address: string): Promise<ReceivedMail> {
    return eventually(() => this.received.findLast(({ to }) => to === address));
  }
}
