import { DEFAULT_POLICY, type Policy } from '@remit/identity';
import { Doc } from '@remit/kernel';
import { IsBoolean, IsInt, IsOptional, Max, Min } from 'class-validator';

/** As parameters, those to change. As a result, all of them. */
export class PolicyFields {
  @Doc('Whether a client may ask for a yes or no in its own window, where its person permits that.')
  @IsOptional()
  @IsBoolean()
  readonly ask_in_client?: boolean;

  @Doc('Whether everyone but owners must come through single sign-on to use the console.')
  @IsOptional()
  @IsBoolean()
  readonly sso_required?: boolean;

  @Doc('Whether members below admin may connect clients without being issued a connection.')
  @IsOptional()
  @IsBoolean()
  readonly members_connect?: boolean;

  @Doc('Days for which an idempotency key is kept.')
  @IsOptional()
  @IsInt()
  @Min(1)
  @Max(90)
  readonly idempotency_days?: number;

  @Doc('Hours for which a held call waits for its answer.')
  @IsOptional()
  @IsInt()
  @Min(1)
  @Max(720)
  readonly held_hours?: number;
}

export function fieldsOf(chosen: Partial<Policy>): Required<PolicyFields> {
  const policy = { ...DEFAULT_POLICY, ...chosen };
  return {
    ask_in_client: policy.askInClient,
    sso_required: policy.ssoRequired,
    members_connect: policy.membersConnect,
    idempotency_days: policy.idempotencyDays,
    held_hours: policy.heldHours,
  };
}

export function policyFrom(fields: Required<PolicyFields>): Policy {
  return {
    askInClient: fields.ask_in_client,
    ssoRequired: fields.sso_required,
    membersConnect: fields.members_connect,
    idempotencyDays: fields.idempotency_days,
    heldHours: fields.held_hours,
  };
}
