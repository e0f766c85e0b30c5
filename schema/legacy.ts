/**
 * Forms outside the schema that SignalWire's own published apps use. Nothing documents them, so they
 * stay out of the types, and the validator warns of them. Each maps a path to our advice.
 */

const IN_THE_URL = 'Put the credentials in "post_prompt_url", as https://user:password@host/path.';

/** Keys that the schema does not have. */
export const legacyKeys: Record<string, string> = {
  "ai.post_prompt_auth_user": IN_THE_URL,
  "ai.post_prompt_auth_password": IN_THE_URL,
  "ai.agent_meta_data": 'Keep such data in "global_data".',
  "ai.voice": 'Give the voice in an entry of "languages".',
  "ai.languages.language": 'The language is named by "name" and "code".',
};

/** Fields that take an object, and that these apps give a string. */
export const legacyStrings: Record<string, string> = {
  "ai.SWAIG.functions.argument": 'Describe the arguments in "parameters", or leave it out.',
  "action.set_meta_data": "Give an object of keys and values.",
};

/** Objects that these apps leave without their required keys. */
export const legacyBlanks: Record<string, string> = {
  "ai.post_prompt": 'Give it a "text", or leave it out.',
  "ai.SWAIG.functions.parameters": 'Write {"type": "object", "properties": {}}, or leave it out.',
};
