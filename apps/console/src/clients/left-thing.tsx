import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Output } from '../api/client';

/** Something that an undo leaves, with a link if it is a record. */
export function LeftThing({
  thing: { uri = '', message },
}: {
  thing: Output<'change_undo'>['left'][number];
}): ReactNode {
  const [, object, id] = /^remit:\/\/records\/(.+)\/(.+)$/.exec(uri) ?? [];
  if (object === undefined || id === undefined) return message;
  return (
    <>
      <Anchor component={Link} to={`/objects/${object}?id=${id}`} inherit>
        One {decodeURIComponent(object)} record
      </Anchor>
      : {message}
    </>
  );
}
