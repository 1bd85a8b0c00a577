import { Anchor, Badge, Box } from '@mantine/core';
import { useClickOutside } from '@mantine/hooks';
import { useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useRead } from '../api/hooks';
import { Value } from '../parts/value';
import { localTime } from '../parts/when';
import { pathOf, titleOf, type Dimension, type Row } from './object';
import { ValueInput } from './value-input';
import { faultOf, fromText, toText } from './value-text';

/** A link to a record, by its title. The links of one column ask the same question, so they share one call. */
function Reference({ target, id, ids }: { target: string; id: string; ids: readonly unknown[] }): ReactNode {
  const dimensions = useRead('object_show', { object: target }).data?.dimensions;
  const found = useRead('record_search', { object: target, where: { id: { in: ids } }, per_page: 100 }).data?.items;
  const row = found?.find((other) => other.id === id);
  return (
    <Anchor component={Link} to={`${pathOf(target)}?id=${id}`} inherit>
      <bdi>{row && dimensions ? titleOf(row, dimensions) : target}</bdi>
    </Anchor>
  );
}

interface CellProps {
  readonly dimension: Dimension;
  readonly row: Row;
  /** The rows of its page. */
  readonly among?: readonly Row[];
}

export function Cell({ dimension: { name, type, target }, row, among = [row] }: CellProps): ReactNode {
  const value = row.values[name];
  if (typeof value !== 'string') return <Value of={value} />;
  if (type === 'choice') return <Badge color="gray">{value}</Badge>;
  if (type === 'datetime') return localTime(value);
  if (target === undefined) return <Value of={value} />;
  return <Reference target={target} id={value} ids={among.map(({ values }) => values[name])} />;
}

/** Saves one value of a record as it was when the edit began, and calls back unless that is refused. */
export type SaveCell = (row: Row, values: Row['values'], onSaved: () => void) => void;

interface EditorProps {
  readonly dimension: Dimension;
  readonly row: Row;
  readonly save: SaveCell;
  readonly close: () => void;
}

function Editor({ dimension, row, save, close }: EditorProps): ReactNode {
  const original = toText(dimension, row.values[dimension.name]);
  const [text, setText] = useState(original);
  const finish = (): void => {
    if (text === original) close();
    else if (!faultOf(dimension, text)) save(row, { [dimension.name]: fromText(dimension, text) }, close);
  };
  const inside = useClickOutside<HTMLDivElement>(finish);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') close();
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    finish();
  };
  return (
    <Box ref={inside} my={-4} onKeyDown={onKeyDown}>
      <ValueInput
        dimension={dimension}
        aria-label={dimension.name}
        size="xs"
        autoFocus
        value={text}
        onChange={setText}
      />
    </Box>
  );
}

/** A cell that a double click or Enter opens. Enter or a click elsewhere saves it, and Escape leaves it as it was. */
export function EditableCell({ dimension, row, save }: Omit<EditorProps, 'close'>): ReactNode {
  const [edited, setEdited] = useState<Row>();
  const cell = useRef<HTMLDivElement>(null);
  const close = (): void => {
    if (cell.current?.contains(document.activeElement)) cell.current.focus();
    setEdited(undefined);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.target !== cell.current) return;
    event.preventDefault();
    setEdited(row);
  };
  return (
    <Box ref={cell} tabIndex={0} onKeyDown={onKeyDown} onDoubleClick={() => setEdited(edited ?? row)}>
      {edited ? (
        <Editor dimension={dimension} row={edited} save={save} close={close} />
      ) : (
        <Cell dimension={dimension} row={row} />
      )}
    </Box>
  );
}
