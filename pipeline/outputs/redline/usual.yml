# For each kind of harm that a few words can do: what its sentence is about, and what an NDA usually says instead.
use:
  about: '\buse\b.*\bpurpose'
  says: The recipient will use Confidential Information only for the purpose for which it was disclosed.
share:
  about: '\b(?:may|free to|permitted to|entitled to)\b[^.;]{0,40}\b(?:disclose|share)\b.*\b(?:to|with)\b'
  says: >-
    The recipient may disclose Confidential Information only to its employees and advisers who need to know it and are
    bound by similar duties.
care:
  about: '\bcare\b|efforts|precautions'
  says: >-
    The recipient will protect Confidential Information with at least reasonable care, and is responsible for its
    representatives.
keep:
  about: '\b(?:return|destroy|retain)'
  says: >-
    On request, the recipient will return or destroy Confidential Information, apart from routine backups, which stay
    confidential.
wipe:
  about: 'back-?up|archiv'
  says: >-
    On request, the recipient will return or destroy Confidential Information, apart from routine backups, which stay
    confidential.
scope:
  about: '\bmark(?:ed|ing)\b|\blabel|legend'
  says: >-
    Information that either party discloses is protected if it is marked confidential, or a reasonable person would
    understand it to be confidential.
remedy:
  about: 'injunct|equitable'
  says: Either party may seek an injunction against a breach of this Agreement, in addition to its other remedies.
assign:
  about: '\bassign'
  says: Neither party may assign this Agreement without the other's written consent.
amend:
  about: '\b(?:amend|modif|vari(?:ed|ation)|change)'
  says: This Agreement may be amended only in a writing signed by both parties.
fault:
  about: '\bliab|responsible'
  says: Each party is liable for its own breach of this Agreement as the law provides.
deadline:
  about: '\bwithin\b'
  says: The recipient will do so promptly.
warranty:
  about: '\bwarrant'
  says: Confidential Information is provided as is, without any warranty.
must:
  about: '(?:obliga\w+|commit\w*|shall|must) (?:\w+ ){0,5}(?:disclose|enter|proceed|buy|purchase)\b'
  says: Nothing in this Agreement obliges either party to disclose information or to enter into any other agreement.
bind:
  about: '\b(?:binding|binds|responsible|liable)\b'
  says: Each party is responsible for its own representatives to whom it discloses Confidential Information.
