# How each rule is put to a counterparty. All of this goes outside, so no `reason` is ours alone.
# A rule with a `cue` is struck: the cue finds its limb in a sentence that does other things too. `mentions` finds the
# neighbouring sentences that have no purpose without it, and `heading` its part of a heading.
ip_assignment:
  subject: the grant of intellectual property rights
  reason: We would prefer each party to keep what it owns or creates.
  cue: 'assign|vest|belong|property of|\bown|licen[cs]e|free to use|feedback|invention|improvement|derivative|made for hire'
  mentions: 'feedback|inventions?\b.*\b(?:assign|execute|disclose)|works? (?:made )?for hire|such assignment|moral rights'
  opposite: 'licen[cs]e to use .{0,90}(?:solely|only) for the (?:\w+ ){0,6}purpose|^(?!.*(?:assign|feedback|derivative|improvement|creat|develop|suggest|result))(?:.*\b(?:no|not|nothing|neither)\b.*(?:licen|grant|confer)|.*\b(?:remain|retain)|.*rights in (?:and to )?the (?:\w+ )?information (?:\w+ )?(?:vest|belong))'
  heading: 'feedback|inventions?|improvements?|work product'
  new_heading: Intellectual Property
  instead: a statement that each party keeps its own
indemnification:
  subject: the indemnity
  reason: We would prefer to rely on the ordinary remedies for breach.
  keeps: &relief '\b(?:entitled|seek|obtain|oppose|contest|consents?|object)\b[^;]{0,140}(?:injunct|equitable relief|specific performance)'
  cue: 'indemni|harmless|\bdefend'
  mentions: 'indemnif|indemnitee|(?:this|such|foregoing|above) indemnit'
  opposite: '^(?!.*(?:recipient|receiving party) (?:shall|will|agrees to) (?:\w+,? ){0,3}indemnif).*indemnify (?:and hold harmless )?(?:the )?(?:recipient|receiving party)\b'
  heading: 'indemni\w+|hold harmless'
  name: 'indemnification|indemnity'
liability_cap:
  subject: the limit on liability
  reason: We would prefer to leave damages for a breach to the general law.
  keeps: '\b(?:entitled|seek|obtain)\b[^;]{0,140}(?:injunct|equitable relief)|\bas.is\b|\bno (?:\w+ ){0,3}warrant|disclaims|accura|completeness|shall comply'
  opposite: '^(?!.*(?:breach|(?:under|of|to|with) this agreement)).*(?:(?:use of|reliance on)[^.]{0,40}(?:information|material)|use thereof)'
  cue: 'consequential|indirect|punitive|incidental|exemplary|exceed|(?:limited|restricted) to (?:direct|the|an?|fore|\W)|aggregate|maximum|los[st] (?:of )?(?:profit|business)|exclusive remedy'
  mentions: '(?:this|these|foregoing|such) (?:limitation|exclusion|cap)s?\b'
  heading: 'limitations? (?:of|on) (?:liability|damages)|(?:no )?consequential \w+'
non_compete:
  subject: the restriction on competing
  reason: &confidentiality We would like to keep this agreement to confidentiality.
  sweeping: true
  cue: 'compet|similar (?:to|business|product)|same or'
  mentions: 'non-?compet|restricted (?:period|territory|business)|compet\w+ (?:business|activit)|(?:these|such|foregoing) (?:restrictions|covenants)'
  heading: 'non-? ?compet\w+|covenant not to compete'
  name: 'non-?compet(?:e|ition)'
non_solicit:
  subject: the non-solicitation wording
  reason: *confidentiality
  sweeping: true
  cue: 'solicit|\bhir(?:e|ing)\b|\binduce|entice|recruit|approach|\bemploy\b'
  mentions: 'solicit|advertis|search firm|\bhir(?:e|ing)\b|(?:specified|covered|restricted) employee'
  heading: '(?:(?:non?-? ?)?solicit\w*|non?-? ?hire)(?: of(?: \w+){1,2})?'
  name: 'non-?solicit(?:ation)?'
exclusivity:
  subject: the restriction on dealing with others
  reason: *confidentiality
  sweeping: true
  cue: 'exclusiv(?!e jurisd)|circumven|by-?pass|introduced\b.{0,40}\bby|first refusal|first offer|solicit|negotiat'
  opposite: '^(?!.*(?:exclusiv|solicit|contact|transaction|deal|business)).*circumvent\w* (?:\w+ ){0,3}(?:laws?|security|measures?|controls?)\b'
  mentions: 'circumven|exclusivity|(?:acquisition|alternative|competing) (?:proposal|transaction)|no-shop'
  heading: 'exclusiv\w+(?: dealing)?|non-? ?circumvention|no[- ]shop'
  name: 'non-?circumvent(?:ion)?|exclusivity'
standstill:
  subject: the standstill
  reason: *confidentiality
  sweeping: true
  cue: 'acqui|securities|prox(?:y|ies)|tender|standstill'
  mentions: 'standstill|tender (?:or exchange )?offer|voting securities|prox(?:y|ies)|beneficial owner|this (?:section|paragraph)'
  heading: 'standstill(?: \w+)?'
  name: standstill
residuals:
  subject: the residuals wording
  reason: We would like information to stay protected however it is remembered.
  cue: 'residual|memor(?:y|ies)|\bminds?\b|mental impression'
  mentions: 'residual|unaided|memor(?:y|ies|i[sz]e)'
  heading: 'residuals?(?: \w+)?'
liquidated_damages:
  subject: the fixed payment for a breach
  reason: We would prefer damages to follow the actual loss.
  keeps: *relief
  cue: 'liquidated|penalty|[$€£]|\b(?:sum|amount) (?:of|equal)|dollars'
  mentions: 'liquidated|penalty|pre-estimate|reasonable estimate|(?:such|this|said) (?:sum|amount|payment)'
  heading: 'liquidated damages|(?:contractual )?penalt\w+'
  new_heading: Damages
fee_shifting:
  subject: the recovery of legal fees
  reason: We would prefer each party to bear its own costs.
  keeps: *relief
  cue: '(?:attorney|lawyer|legal|counsel|solicitor)\S* (?:\w+ ){0,2}(?:fees|costs|expenses)|fees (?:\w+ ){0,3}counsel|prevail|reimburse|costs of|costs\b[^;]{0,160}\b(?:paid|borne) by|\b(?:pay|bear)\b(?![^;]{0,60}(?:\bown\b|incurred by it\b))[^;]{0,40}\b(?:costs|expenses)'
  mentions: 'prevailing party|such reimbursement'
  opposite: '^(?!.*(?:prevail|recover|reimburse|successful|breaching)).*\b(?:its|their) own'
  heading: '(?:attorney|legal)\S* (?:fees|costs)(?: and \w+)?|(?:litigation )?(?:costs|expenses)'
arbitration:
  subject: arbitration
  reason: We would prefer any dispute to go to the courts.
  cue: 'arbitra'
  opposite: '^(?!.*arbitra(?!tion association)).*mediat'
  mentions: 'arbitra|tribunal|\baward\b|\bpanel\b|appointing authority'
  heading: '(?:binding )?arbitration'
  new_heading: Disputes
  instead: the courts
jury_waiver:
  subject: the waiver of trial by jury
  reason: We would prefer to leave that right as it is.
  cue: '\bjury'
  mentions: '\bjury|(?:this|such|foregoing) waiver'
  heading: '(?:waiver of )?(?:jury trial|trial by jury|jury)(?: waiver)?'
audit_rights:
  subject: the right to inspect
  keeps: '(?:shall|will|must) (?:promptly )?(?:return|destroy)'
  cue: 'audit|inspect|\bvisit|examin|premises'
  mentions: 'audit|inspect'
  heading: '(?:right (?:to|of) )?(?:audits?|inspections?)(?: rights?)?'
  new_heading: Compliance
  instead: a written confirmation of compliance, on request
missing_compelled_disclosure:
  subject: the usual exception for disclosures that the law requires
  new_heading: Required Disclosure
  opposite: '\b(?:required|compelled|must|obliged|obligated|ordered)\b[^.;]{0,60}\b(?:by|under|pursuant to)\b[^.;]{0,40}\b(?:law|court|subpoena|order)|legally (?:required|compelled)'
missing_non_disclosure:
  subject: a duty not to disclose the information
  new_heading: Confidentiality
  opposite: '(?:shall|will|must|agrees?|undertakes?)\b[^.]{0,80}(?:not\b[^.]{0,40}\b(?:disclose|divulge)|in (?:strict\w* )?confidence)'
missing_use_limit:
  subject: a limit on the use of the information
  new_heading: Use
  opposite: '(?:shall|will|must|agrees?|undertakes?)\b[^.]{0,200}\b(?:use[sd]?\b[^.]{0,120}\b(?:solely|only|except|other than|own benefit)|only use)\b'
missing_public_exclusion:
  subject: public information
  item: is or becomes publicly available through no fault of the recipient
  opposite: '\bpublic(?:ly)?\b|published|generally (?:known|available)'
missing_prior_knowledge_exclusion:
  subject: information already known
  item: was already known to the recipient before its disclosure
  opposite: '(?:already|previously) (?:\w+ ){0,2}(?:known|in [^.;]{0,30}possession)|(?:known|possession)\b[^.;]{0,100}\b(?:prior to|before)\b'
missing_third_party_exclusion:
  subject: information from other sources
  item: is lawfully received by the recipient from a third party without a duty of confidence
  opposite: '(?:receiv|obtain|acquir|available)[^.;]{0,80}\bfrom (?:an? |any |another )?(?:third|source)'
missing_independent_development_exclusion:
  subject: information developed independently
  item: is independently developed by the recipient without use of the Confidential Information
  opposite: 'independent\w* (?:\w+ ){0,2}develop|develop\w* (?:\w+ ){0,8}independent'
weakened_protection:
  is_broad: true
  reason: We would like the information to have the usual protection.
gutted_exception:
  is_broad: true
  reason: We would like this exception to apply in the usual way.
one_sided_term:
  is_broad: true
  reason: We would like this to apply to both parties alike.
harsh_duty:
  is_broad: true
  reason: This goes further than we can undertake in an NDA.
overrides_other_agreements:
  reason: We would like this agreement to leave our other agreements as they are.
ai_use:
  reason: We would prefer a simple ban on training models.
inconsistent_terms:
  comment: Could you confirm which is meant?
unusual_clause:
  comment: This goes beyond what we would expect in an NDA. Could it be left out?
open_blanks:
  comment: This needs to be filled in before we sign.
outside_terms:
  comment: Could you send us a copy of the terms referred to here?
hidden_text:
  comment: Some text here does not show on the page. Could you confirm whether it is meant to be part of the agreement?
