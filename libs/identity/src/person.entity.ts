import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('person')
export class Person {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') email!: string;
  @Column('text', { nullable: true }) name!: string | null;
  @Column('timestamptz', { name: 'signed_in_at', nullable: true }) signedInAt!: Date | null;
  @Column('uuid', { name: 'vouched_by', nullable: true }) vouchedBy!: string | null;
  @Column('text', { name: 'accepted_terms', nullable: true }) acceptedTerms!: string | null;
}
