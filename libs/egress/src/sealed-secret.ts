import { Doc, IsListOf, IsName } from '@remit/kernel';
import { ArrayMaxSize, IsString, MaxLength } from 'class-validator';

export class SecretSummary {
  @Doc("The secret's name.") @IsName() readonly name!: string;

  @Doc('The only hosts that it is sent to, such as api.example.com, with a port if it is not the usual one.')
  @IsListOf({ type: 'string', maxLength: 260 })
  @ArrayMaxSize(20)
  readonly hosts!: readonly string[];
}

export class SealedSecret extends SecretSummary {
  @Doc("Its value, sealed to the workspace's public key for this name and these hosts.")
  @IsString()
  @MaxLength(30_000)
  readonly sealed!: string;
}

/** The associated data of a seal. With it, a sealed value cannot be given another name or host. */
export const purposeOf = ({ name, hosts }: SecretSummary): string => JSON.stringify([name, ...hosts.toSorted()]);
