import { BarChart } from '@mantine/charts';
import '@mantine/charts/styles.css';
import type { ReactNode } from 'react';

interface UsageChartProps {
  readonly label: string;
  readonly days: readonly { day: string; quantity: number }[];
}

export default function UsageChart({ label, days }: UsageChartProps): ReactNode {
  const short = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', timeZone: 'UTC' });
  return (
    <BarChart
      h={220}
      aria-label={`${label} by day`}
      data={days.map(({ day, quantity }) => ({ day: short.format(new Date(day)), quantity }))}
      dataKey="day"
      series={[{ name: 'quantity', label, color: 'var(--mantine-primary-color-filled)' }]}
      valueFormatter={(value) => value.toLocaleString()}
      yAxisProps={{ allowDecimals: false }}
      xAxisProps={{ interval: 'equidistantPreserveStart', minTickGap: 24 }}
    />
  );
}
