import { MessageSquare } from 'lucide-react';
import type { PageEntry } from '../pages';
import { FeedbackPage } from './feedback-page';

export const pages: readonly PageEntry[] = [
  { path: '/feedback', element: <FeedbackPage />, link: { order: 55, label: 'Feedback', icon: MessageSquare } },
];
