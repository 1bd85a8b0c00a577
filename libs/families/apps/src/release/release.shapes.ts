import { Doc, IsId, IsListOf, IsOneOf, IsTime, OrNull } from '@remit/kernel';
import { IsBoolean, IsInt, IsString } from 'class-validator';
import { DEPLOYMENT_KINDS, type Deployment } from './deployment.entity.js';

export class DeploymentSummary {
  @Doc("The deployment's id, which app_rollback takes.") @IsId() readonly id!: string;
  @Doc("Its place among the app's deployments, from 1.") @IsInt() readonly number!: number;
  @Doc('What made it.') @IsOneOf(DEPLOYMENT_KINDS) readonly kind!: Deployment['kind'];
  @Doc('The commit that it serves.') @IsString() readonly commit!: string;
  @Doc('The branch that the commit came from.') @IsString() @OrNull() readonly branch!: string | null;
  @Doc('The migrations that it applied.') @IsListOf({ type: 'string' }) readonly migrations!: readonly string[];
  @Doc('The email address of the person behind it.') @IsString() readonly person!: string;
  @Doc('When it went live.') @IsTime() readonly at!: string;
  @Doc('True for the one that production serves.') @IsBoolean() readonly current!: boolean;
}

export function deploymentSummary(deployment: Deployment, current: boolean): DeploymentSummary {
  const { id, number, kind, commit, branch, migrations, person, at } = deployment;
  return { id, number, kind, commit, branch, migrations, person, at: new Date(at).toISOString(), current };
}
