// What the page and its worker say to each other.

export interface FileJob {
  readonly kind: 'encrypt' | 'decrypt';
  readonly file: File;
  readonly passphrase: string;
}

export type Request = FileJob | { readonly kind: 'race' | 'cancel' };

export interface Speed {
  readonly name: string;
  readonly authenticates: boolean;
  readonly megabytesPerSecond: number;
}

export type Reply =
  | { readonly kind: 'progress'; readonly bytes: number }
  | { readonly kind: 'done'; readonly blob: Blob }
  | { readonly kind: 'failed'; readonly message: string }
  | { readonly kind: 'cancelled' }
  | { readonly kind: 'speeds'; readonly speeds: readonly Speed[]; readonly backend: string; readonly isFinal: boolean };
