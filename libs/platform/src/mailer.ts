import { Injectable, Logger } from '@nestjs/common';
import type { Transporter } from 'nodemailer';
import { Config } from './config.js';

export interface Mail {
  readonly to: string;
  readonly subject: string;
  /** Plain text only, so that what users wrote stays text. */
  readonly text: string;
}

/** Sends mail through `SMTP_URL`. Without one, mail goes to the server's terminal. */
@Injectable()
export class Mailer {
  private transport: Promise<Transporter> | undefined;

  constructor(private readonly config: Config) {}

  /** Sends without waiting. A failure is logged. */
  post(mail: Mail): void {
    this.send(mail).catch((error: unknown) => Logger.warn(`A mail was not sent: ${String(error)}`, 'Mailer'));
  }

  async send({ to, subject, text }: Mail): Promise<void> {
    const { SMTP_URL, REMIT_MAIL_FROM } = this.config.settings;
    if (SMTP_URL === undefined) {
      console.error(`Mail to ${to}: ${subject}\n${text}\n`.replace(/[^\P{Cc}\n]/gu, ' '));
      return;
    }
    const from = REMIT_MAIL_FROM ?? `Remit <remit@${new URL(this.config.publicUrl).hostname}>`;
    await (await this.open()).sendMail({ from, to: { name: '', address: to }, subject, text });
  }

  /** Connects and signs in to the mail server, and sends nothing. */
  async verify(): Promise<void> {
    await (await this.open()).verify();
  }

  private open(): Promise<Transporter> {
    return (this.transport ??= import('nodemailer').then(({ createTransport }) =>
      createTransport(this.config.settings.SMTP_URL),
    ));
  }
}
