import type { Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import type { Env } from '../../src/env';
import { Refused } from '../errors';
import { FILE_BYTES, sendFile, TOO_LARGE } from '../files';
import { isOwned, type Model, modelNamed } from '../models/model';
import { ACTIONS, type Action } from '../models/operations';
import { Records, type Row } from '../models/records';
import { formPage, saveForm } from './form-page';
import { listPage } from './list-page';
import type { ModelView } from './model-view';
import { type Page, type Place, placed } from './page';
import { recordPage } from './record-page';
import { titleAttribute, titleOf } from './values';

type NameIn<Of extends Model> = keyof Of['attributes'] & string;

interface ModelPages<Of extends Model> extends Place {
  readonly model: Of;
  /** What the list shows, and what the form sets. An attribute that is in neither is not shown at all. */
  readonly columns: readonly NoInfer<NameIn<Of> | 'created_at' | 'updated_at'>[];
  readonly fields: readonly NoInfer<NameIn<Of>>[];
  /** The fields that outsiders get although `guarded` names them. */
  readonly opens?: readonly NoInfer<NameIn<Of>>[];
  /** Those that are offered, if not all. */
  readonly actions?: readonly Action[];
}

const limitForm = bodyLimit({
  maxSize: 2 * FILE_BYTES,
  onError() {
    throw new Refused(413, `${TOO_LARGE}, and a form twice that.`);
  },
});

/**
 * What outsiders who are kept to their own records do not set: a reference whose choices would show them, say, every
 * other customer, and whatever starts at a default, such as a status that is the staff's to move.
 */
export const guarded = (model: Model): string[] =>
  Object.entries(model.attributes)
    .filter(([, { to, default: start }]) => isOwned(model) && (to ? !isOwned(modelNamed(to)) : start !== undefined))
    .map(([name]) => name);

export const isNeeded = (model: Model, name: string): boolean =>
  model.attributes[name]?.required === true && model.attributes[name].default === undefined;

/** A list with search, a page for each record, and forms to create and edit one. */
export function modelPages<Of extends Model>(pages: ModelPages<Of>): Page & { model: Of; actions: readonly string[] } {
  const { model, title, columns, fields, opens = [], actions = ACTIONS } = pages;
  const revealed: readonly string[] = [...columns, ...fields];
  const shown = Object.keys(model.attributes).filter((name) => revealed.includes(name));
  const titled = shown.find((name) => name === titleAttribute(model)) ?? '';

  const page = placed(pages, (app, href) => {
    function viewFor(c: Context<Env>, action: Action): ModelView {
      const records = new Records(c, model);
      const withheld = c.var.user.role ? [] : guarded(model).filter((name) => !opens.includes(name));
      const may = {
        list: true,
        get: true,
        create: records.mayCreate && !withheld.some((name) => isNeeded(model, name)),
        update: records.mayChange,
        delete: records.mayChange,
      };
      const offers = (wanted: Action): boolean => actions.includes(wanted) && may[wanted];
      if (!offers(action)) throw new Refused(403, 'You may not do that here.');
      const view = {
        c,
        model,
        records,
        title,
        href,
        columns,
        shown,
        fields: fields.filter((name) => !withheld.includes(name)),
      };
      return { ...view, offers, titleOf: (row) => titleOf(model, row, titled) };
    }
    const onRecord = (action: Action, answer: (view: ModelView, row: Row) => Response | Promise<Response>) =>
      async function handle(c: Context<Env>) {
        const view = viewFor(c, action);
        return answer(view, await view.records.get(Number(c.req.param('id'))));
      };
    const one = `${href}/:id{[0-9]+}`;

    app.get(href, (c) => (actions.includes('list') ? listPage(viewFor(c, 'list')) : c.redirect(`${href}/new`)));
    app.get(`${href}/new`, (c) => formPage(viewFor(c, 'create')));
    app.post(`${href}/new`, limitForm, (c) => saveForm(viewFor(c, 'create')));
    app.get(one, onRecord('get', recordPage));
    app.get(`${one}/edit`, onRecord('update', formPage));
    app.post(`${one}/edit`, limitForm, onRecord('update', saveForm));
    app.post(
      `${one}/delete`,
      onRecord('delete', async ({ c, records }, { id }) => {
        await records.delete(id);
        return c.redirect(`${href}?notice=deleted`, 303);
      }),
    );
    for (const name of shown.filter((name) => model.attributes[name]?.type === 'file')) {
      app.get(
        `${one}/files/${name}`,
        onRecord('get', ({ c }, row) => sendFile(c, String(row[name]))),
      );
    }
  });
  return { ...page, model, actions };
}
