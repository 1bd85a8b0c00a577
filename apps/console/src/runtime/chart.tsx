import '@mantine/charts/styles.css';
import { AreaChart, BarChart, DonutChart } from '@mantine/charts';
import { ColorSwatch, Group, Stack, Text, useMantineTheme, VisuallyHidden } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Output } from '../api/client';
import { COLORS, formatNumber, formatted } from './formats';
import { usePlace, type Component } from './place';

interface ChartProps {
  readonly kind: NonNullable<Component['chart']>;
  readonly figures: Output<'runtime_figures'>;
  readonly height: number;
}

export default function Chart({ kind, figures: { figure, group = figure, rows }, height }: ChartProps): ReactNode {
  const { currency } = usePlace();
  const { primaryColor } = useMantineTheme();
  const exact = (value: number): string =>
    formatNumber(figure, value, currency, { minimumFractionDigits: 0, maximumFractionDigits: 2 });
  const short = (value: number): string =>
    formatNumber(figure, value, currency, { notation: 'compact', minimumFractionDigits: 0, maximumFractionDigits: 1 });
  const data = rows.map((row, nth) => {
    const key = row[group.title ?? group.name] ?? null;
    const color = `${COLORS[nth % COLORS.length] ?? 'gray'}.${nth < COLORS.length ? 6 : 3}`;
    return { name: key === null ? 'None' : formatted(group, key, currency), value: Number(row[figure.name]), color };
  });

  if (kind === 'donut') {
    return (
      <Group justify="center" gap="xl" mih={height}>
        <DonutChart
          data={data}
          size={180}
          thickness={28}
          paddingAngle={2}
          tooltipDataSource="segment"
          valueFormatter={exact}
        />
        <Stack gap={6} component="ul" p={0} m={0} miw={150}>
          {data.map(({ name, value, color }, nth) => (
            <Group key={nth} component="li" gap="xs" wrap="nowrap">
              <ColorSwatch size={10} withShadow={false} color={`var(--mantine-color-${color.replace('.', '-')})`} />
              <Text size="sm">{name}</Text>
              <Text size="sm" fw={600} ml="auto" pl="sm">
                {exact(value)}
              </Text>
            </Group>
          ))}
        </Stack>
      </Group>
    );
  }
  const axes = {
    ...{ h: height, dataKey: 'name', valueFormatter: exact, data: data.map(({ name, value }) => ({ name, value })) },
    series: [{ name: 'value', label: figure.label, color: `${primaryColor}.6` }],
    yAxisProps: { tickFormatter: short, width: 56, allowDecimals: figure.type !== 'integer' },
    tickLine: 'none' as const,
  };
  return (
    <>
      {kind === 'line' ? (
        <AreaChart {...axes} curveType="linear" />
      ) : (
        <BarChart {...axes} maxBarWidth={56} barProps={{ radius: [4, 4, 0, 0] }} />
      )}
      <VisuallyHidden>{data.map(({ name, value }) => `${name}: ${exact(value)}`).join('; ')}</VisuallyHidden>
    </>
  );
}
