import { Anchor, Badge, Box } from '@mantine/core';
import { useClickOutside } from '@mantine/hooks';
import { useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { Link } from 'react-router';
import { Value } from '../parts/value';
import { localTime } from '../parts/when';
import { pathOf, type Dimension, type Row } from './object';
import { ValueInput } from './value-input';
import { faultOf, fromText, toText } from './value-text';

export function Cell({ dimension: { type, target }, value }: { dimension: Dimension; value: unknown }): ReactNode {
  if (typeof value !== 'string') return <Value of={value} />;
  if (type === 'choice') return <Badge color="gray">{value}</Badge>;
  if (type === 'datetime') return localTime(value);
  if (target === undefined) return <Value of={value} />;
  return (
    <Anchor component={Link} to={`${pathOf(target)}?id=${value}`} inherit>
      Open {target}
    </Anchor>
  );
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
        <Cell dimension={dimension} value={row.values[dimension.name]} />
      )}
    </Box>
  );
}
