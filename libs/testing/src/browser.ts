import { provide } from '@remit/platform';
import type { Browser, Page } from 'playwright-core';
import { CHROMIUM } from './programs.js';

export async function launchBrowser(): Promise<Browser> {
  const { chromium } = await import('playwright-core');
  const { path, env } = provide(CHROMIUM);
  return chromium.launch({
    executablePath: path,
    env: { ...process.env, ...env },
    args: ['--disable-gpu', '--disable-quic'],
  });
}

export const PHONE = { width: 390, height: 780 };
export const DESKTOP = { width: 1280, height: 800 };

/** Opens a sign-in link in a fresh browser profile and presses its button. Script errors are collected. */
export async function signedInPage(
  browser: Browser,
  link: string,
  viewport = DESKTOP,
): Promise<{ page: Page; errors: string[] }> {
  const page = await browser.newPage({ viewport });
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.text().includes('Content Security Policy') && errors.push(message.text()));
  await page.goto(link);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.getByRole('button', { name: 'Account' }).waitFor();
  return { page, errors };
}
