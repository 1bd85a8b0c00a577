import { ChartLine, FileText, PanelsTopLeft, Presentation, Table, type LucideIcon } from 'lucide-react';
import type { Output } from '../api/client';

export type Artifact = Output<'artifact_search'>['items'][number];

export const KINDS: Record<Artifact['kind'], { label: string; color: string; icon: LucideIcon }> = {
  page: { label: 'Page', color: 'grape', icon: PanelsTopLeft },
  document: { label: 'Document', color: 'indigo', icon: FileText },
  slides: { label: 'Slides', color: 'orange', icon: Presentation },
  chart: { label: 'Chart', color: 'cyan', icon: ChartLine },
  sheet: { label: 'Sheet', color: 'teal', icon: Table },
};

export const READERS: Record<Artifact['access'], string> = {
  self: 'Only its maker',
  workspace: 'The workspace',
  public: 'Anyone',
};
