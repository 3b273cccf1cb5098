// The JSON of Rivals. A party goes by its letter.

type Way = Direction | 'stay' | 'api';

interface Order {
  way: Way;
  fighter: string;
  weapon: boolean;
}

/** A legal way, with each member's odds if it leads to a known creature. */
interface Prospect {
  way: Way;
  cave: number;
  odds: Record<string, number> | null;
}

interface Party {
  party: string;
  /** Null for a computer. */
  player: string | null;
  away: boolean;
  ordered: boolean;
  dazed: boolean;
  door: number;
  cave: number;
  carried: number;
  wins: number;
  to_door: number;
  to_code: number;
  members: Member[];
  ways: Prospect[];
  standing: Order | null;
}

interface RivalsSummary {
  outcome: 'delivered' | 'undelivered' | 'abandoned';
  winner: string | null;
  rounds: number;
  places: { party: string; place: number }[];
}

/** While the table gathers, `parties` and all that follows it are absent. */
interface RivalsScene extends SceneBase {
  kind: 'rivals';
  seconds_left?: number | null;
  round_seconds?: number | null;
  parties?: Party[];
  round: number;
  last_round: number;
  lair: number;
  caves: { cave: number; exits: Exits; known: boolean; creature: Creature | null }[];
  code: { cave: number; party: string | null; creature: boolean };
  summary: RivalsSummary | null;
}

type RivalsEvent = EventBase &
  (
    | { event: 'blocked'; party: string; rival: string }
    | {
        event: 'clashed';
        party: string;
        won: boolean;
        rival: string | null;
        creature: CreatureKind | null;
      }
    | { event: 'discovered'; creature: Creature | null }
    | { event: 'code_taken'; party: string; from: string | null }
    | { event: 'code_stolen'; creature: CreatureKind; from: string }
    | { event: 'regrouped' | 'dazed'; party: string }
    | { event: 'round_closed' | 'code_dropped' }
  );
