import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

export interface PageEntry {
  readonly path: string;
  readonly element: ReactNode;
  /** Its entry in the navigation, if it has one. Entries are listed by their `order`. */
  readonly link?: {
    readonly order: number;
    readonly label: string;
    readonly icon: LucideIcon;
    readonly badge?: ReactNode;
    /** Whom it is shown to, if not everyone. */
    readonly for?: 'admin' | 'operator';
  };
}

/** Each folder lists its own pages in a `pages.tsx`. */
export const PAGES = Object.values(
  import.meta.glob<readonly PageEntry[]>('./*/pages.tsx', { eager: true, import: 'pages' }),
)
  .flat()
  .sort((a, b) => (a.link?.order ?? 0) - (b.link?.order ?? 0));
