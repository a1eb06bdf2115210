import type { VNode } from 'preact';
import { Box, Diagram, Gate, Wire } from '../../ui/diagram.js';

export type Part = 'message' | 'secrets' | 'keystream' | 'encrypt' | 'decrypt' | 'guess';

/** The whole of a stream cipher. Decrypting is the same picture, with the two texts changing places. */
export function Flow({ part }: { part: Part }): VNode {
  const isOpening = part === 'decrypt' || part === 'guess';
  const [makes, xors] = [{ active: part === 'keystream' || isOpening }, { active: part === 'encrypt' || isOpening }];
  const isChosen = part === 'secrets' || makes.active;
  return (
    <Diagram label="The key and the nonce give a keystream, which is XORed with the message" height={200}>
      <Box
        at={[110, 16]}
        size={[130, 28]}
        title={part === 'guess' ? 'wrong key' : 'key (secret)'}
        tint="key"
        active={isChosen}
      />
      <Box at={[270, 16]} size={[130, 28]} title="nonce (public)" tint="nonce" active={isChosen} />
      <Wire through={[110, 30, 110, 68, 134, 68]} {...makes} />
      <Wire through={[270, 30, 270, 68, 246, 68]} {...makes} />
      <Box at={[190, 68]} size={[110, 30]} title="ChaCha20" {...makes} />
      <Wire through={[190, 83, 190, 107]} {...makes} />
      <Box at={[190, 122]} size={[110, 28]} title="keystream" active={makes.active || xors.active} />
      <Wire through={[190, 136, 190, 170]} {...xors} />
      <Box
        at={[60, 180]}
        size={[110, 28]}
        title={isOpening ? 'ciphertext' : 'message'}
        active={part === 'message' || xors.active}
      />
      <Wire through={[115, 180, 180, 180]} {...xors} />
      <Wire through={[190, 180, 264, 180]} {...xors} />
      <Gate at={[190, 180]} kind="xor" {...xors} />
      <Box
        at={[320, 180]}
        size={[110, 28]}
        title={part === 'guess' ? 'noise' : isOpening ? 'message' : 'ciphertext'}
        {...xors}
      />
    </Diagram>
  );
}
