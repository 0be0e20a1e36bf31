# A first read of any commercial contract. Within a severity, the rules that cost most come first.
# The ids of 33 rules are the categories of CUAD (The Atticus Project, CC BY 4.0).
name: contract
reads: contract
accepted_jurisdictions: []

rules:
  - id: indemnification
    title: Indemnity
    severity: hard
    description: A party must indemnify, defend or hold the other harmless, with or without a cap.
    explanation: A party would have to cover the other's losses and claims, beyond ordinary damages.
    ask: Ask for our indemnity to be capped, and limited to third-party claims that we cause.
    fallback: >-
      Each party will defend the other against third-party claims caused by its own breach, negligence or
      infringement, within the cap on liability.
  - id: training_on_our_data
    title: Trains AI on our data
    severity: hard
    description: The provider may use the customer's data or content to train or improve machine learning models.
    explanation: Our data could end up in models that others use, and could not be taken out again.
    ask: Ask for a promise not to train on our data.
    fallback: Provider will not use Customer Data to train or improve any machine learning model.
  - id: uncapped_liability
    title: Liability with no limit
    severity: hard
    description: A party's liability is unlimited, or some breaches or claims are taken out of a cap or exclusion.
    explanation: For some claims there is no limit to what a party could owe.
    ask: Check which of these claims could be made against us, and seek a cap on those.
    fallback: >-
      Our total liability for these claims is limited to three times the fees paid in the previous 12 months.
  - id: ip_ownership_assignment
    title: IP changes hands
    severity: hard
    description: Intellectual property that one party makes becomes the other's, at once or on some event.
    explanation: One side would own what the other creates.
    ask: Ask for each side to keep what it makes.
    fallback: Each party keeps the intellectual property that it owned before this Agreement or creates under it.
  - id: non_compete
    title: Non-compete
    severity: hard
    description: A party may not compete with the other, or operate in some territory, business or field.
    explanation: One side would be shut out of a market or a line of business.
    ask: Ask to strike it, or to narrow its time and territory.
    fallback: Nothing in this Agreement limits the business that either party may carry on.
  - id: exclusivity
    title: Exclusivity
    severity: hard
    description: >-
      An exclusive licence, appointment or supply, a duty to buy all requirements from one party, or a ban on dealing
      with others.
    explanation: One side could not do this business with anyone else.
    ask: Ask for it to be non-exclusive, or tied to targets.
    fallback: This Agreement is non-exclusive.
  - id: most_favored_nation
    title: Most-favoured terms
    severity: hard
    description: If a third party gets better prices or terms, the counterparty gets them too.
    explanation: A better deal given to anyone else would have to be matched here.
    ask: Ask to strike it.
    fallback: Each party may offer any prices and terms to others.
  - id: liquidated_damages
    title: Set damages or exit fee
    severity: hard
    description: A set sum or formula is payable on breach, or a fee on termination.
    explanation: A set sum would be due whatever the real loss.
    ask: Ask to strike it, or to make it the only remedy.
    fallback: A party may recover only the loss that it proves.
  - id: non_us_jurisdiction
    title: Non-US law
    severity: hard
    description: >-
      The governing law, the courts or the seat of arbitration is foreign or international. Not a foreign party or
      address alone.
    explanation: A dispute would be heard abroad or under foreign law.
    ask: Ask for Delaware or New York.
    fallback: This Agreement is governed by the laws of the State of Delaware, whose courts have exclusive jurisdiction.
  - id: cap_on_liability
    title: Liability is limited
    description: >-
      Liability for breach is capped, kinds of damages are ruled out, a remedy is the only one, or the time to claim
      is cut short.
    explanation: After a breach, the injured side might recover only part of its loss.
    ask: Check that the limit protects us too, and is high enough for what they could cost us.
    fallback: Each party's total liability is limited to the fees paid or payable in the previous 12 months.
  - id: minimum_commitment
    title: Minimum commitment
    description: A party must buy, order, deliver or pay at least a set amount.
    explanation: A minimum has to be met, whether or not it is needed.
    ask: Check that the minimum can be met.
    fallback: Forecasts are estimates, and neither party commits to a minimum.
  - id: auto_renewal
    title: Renews automatically
    description: The term renews or extends unless a party gives notice.
    explanation: The contract runs on unless someone cancels in time.
    ask: Put the last day to cancel in the calendar.
    fallback: This Agreement renews only if both parties agree in writing.
  - id: price_uplift
    title: The price can rise
    description: The fees rise by a set rate, or the provider may raise them.
    explanation: We could pay more for the same service.
    ask: Ask for a fixed price, with any rise at renewal capped at 3%.
    fallback: Fees are fixed for each term, and may rise at renewal by no more than 3%.
  - id: changes_by_posting
    title: They can change the terms
    description: One party may change the terms alone, by posting or sending new ones.
    explanation: What Legal approves today may not be what binds us later.
    ask: Ask for changes to need both signatures.
    fallback: This Agreement may be changed only in a writing that both parties sign.
  - id: termination_for_convenience
    title: Can be ended without cause
    description: A party may terminate without cause, by giving notice.
    explanation: The contract can be ended though no one is at fault.
    ask: Check who may end it, when, and whether notice is needed.
    fallback: Either party may terminate this Agreement on 90 days' written notice.
  - id: wide_use_of_our_data
    title: Wide use of our data
    description: The provider may use the customer's data or content for more than providing the service.
    explanation: They could use our data for their own purposes.
    ask: Ask to limit it to providing the service.
    fallback: Provider will use Customer Data only to provide the Service to Customer.
  - id: no_refunds
    title: No refunds
    description: Fees can't be cancelled, reduced or refunded.
    explanation: What we pay might not come back, even if we stopped using it.
    ask: Ask for a refund if they breach the contract or end it early.
    fallback: Provider will refund prepaid fees for any period after a termination that Customer's breach did not cause.
  - id: suspension
    title: They can suspend the service
    description: The provider may suspend, limit or block the customer's access.
    explanation: We could lose access, and our data with it, before a dispute is settled.
    ask: Ask for notice, and time to put things right first.
    fallback: Provider may suspend the Service only after 10 days' notice, or at once to stop a threat to its security.
  - id: binding_arbitration
    title: Arbitration or no class actions
    description: Disputes must go to binding arbitration, or class actions are waived.
    explanation: We could not take a dispute to court in the usual way.
    ask: Ask for the courts.
    fallback: Disputes under this Agreement will be decided by a court of competent jurisdiction.
  - id: service_withdrawal
    title: They can change or withdraw the service
    description: The provider may change, reduce or discontinue the service or its features.
    explanation: What we rely on could be taken away.
    ask: Ask for notice, and a refund if the service is cut back.
    fallback: Provider will not materially reduce the Service during the term.
  - id: no_warranty
    title: Warranties are disclaimed
    description: The service or product is provided as is, or warranties are disclaimed.
    explanation: We might have no claim if it doesn't work.
    ask: Check for a promise that it works as documented, or ask for one.
    fallback: Provider warrants that the Service will perform materially as its documentation says.
  - id: missing_data_return
    title: No return of our data
    description: The provider holds the customer's data, and nothing lets the customer export it or get it back.
    explanation: No right to get our data back was found, so we could lose it when the contract ends.
    ask: Ask for 30 days to export it.
    fallback: For 30 days after this Agreement ends, Customer may export Customer Data in a standard format.
  - id: missing_liability_cap
    title: No limit on liability
    description: Nothing caps liability or rules out any kind of damages.
    explanation: No limit on liability was found, so a breach could cost any amount.
    ask: Ask for a cap on our liability.
    fallback: Each party's total liability is limited to the fees paid or payable in the previous 12 months.
  - id: missing_governing_law
    title: No governing law
    description: No governing law is named, or it is left blank.
    explanation: It is unclear whose law would decide a dispute.
    ask: Ask for Delaware or New York.
    fallback: This Agreement is governed by the laws of the State of Delaware.
  - id: missing_breach_notice
    title: No notice of a data breach
    description: The provider holds the customer's data, and nothing makes it report a security breach.
    explanation: No promise to tell us of a breach of our data was found.
    ask: Check for a data processing addendum, or ask for notice within 72 hours.
    fallback: Provider will notify Customer within 72 hours of learning of unauthorised access to Customer Data.
  - id: breach_notice
    title: Notice of a data breach
    description: The provider must report a security breach to the customer.
    explanation: A breach of the customer's data has to be reported in time.
    ask: Ask Security whether the deadline can be met.
  - id: change_of_control
    title: Change of control
    description: >-
      A merger, a sale of shares or assets, or an assignment by law needs consent or notice, or lets the other party
      terminate.
    explanation: A sale or merger could need the other side's consent, or end the contract.
    ask: Ask for a sale of the business to be allowed.
    fallback: A change of control of a party needs no consent and gives no right to terminate.
  - id: rofr_rofo_rofn
    title: First refusal
    description: >-
      A party has a right of first refusal, first offer or first negotiation, or a like option, over shares, assets,
      technology, products or services.
    explanation: A future deal would have to be offered to one side first.
    ask: Ask to strike it, or to limit it to 30 days.
    fallback: The right lapses unless it is exercised within 30 days of notice.
  - id: revenue_profit_sharing
    title: Revenue or profit share
    description: A party must share revenue or profit with the other, royalties on sales included.
    explanation: Part of the revenue or profit goes to the other side.
    ask: Ask Finance to check the rate and what it is paid on.
  - id: joint_ip_ownership
    title: Jointly owned IP
    description: The parties own intellectual property together.
    explanation: Neither side would have sole control of what is made.
    ask: Ask for one owner and a licence to the other.
    fallback: Each party owns what it creates, and licenses it to the other for the purposes of this Agreement.
  - id: irrevocable_or_perpetual_license
    title: Licence that never ends
    description: A licence is irrevocable or perpetual.
    explanation: The licence could not be taken back, even after the contract ends.
    ask: Where we grant the licence, ask for it to end with the contract.
    fallback: Each licence ends when this Agreement does.
  - id: unlimited_all_you_can_eat_license
    title: Unlimited licence
    description: A licence allows unlimited or enterprise-wide use.
    explanation: Use is not limited by users, copies or volume.
    ask: Check that the price allows for unlimited use.
  - id: source_code_escrow
    title: Source code escrow
    description: A party must deposit source code, to be released to the other on events such as insolvency.
    explanation: Source code could be handed to the other side.
    ask: Check what triggers its release.
    fallback: The source code is released only if the licensor stops trading, and only to maintain the software.
  - id: price_restrictions
    title: Prices are restricted
    description: A party's freedom to raise or lower its prices is limited.
    explanation: Prices could not be changed freely.
    ask: Ask Finance to check the limit.
    fallback: Prices may be changed once a year on 60 days' notice.
  - id: no_solicit_of_customers
    title: No approaching customers
    description: A party may not solicit or deal with the other's customers or partners.
    explanation: Some customers or partners would be off limits.
    ask: Ask to strike it, or to limit it to named accounts.
    fallback: Neither party will use the other's confidential information to solicit its customers.
  - id: no_solicit_of_employees
    title: No hiring staff
    description: A party may not solicit or hire the other's employees or contractors.
    explanation: One side could not recruit the other's people.
    ask: Ask for an exception for job advertisements.
    fallback: This does not apply to anyone who answers a general advertisement.
  - id: covenant_not_to_sue
    title: Promise not to sue
    description: A party may not contest the other's intellectual property, or bring claims unrelated to the contract.
    explanation: One side gives up a right to challenge the other.
    ask: Ask to strike it.
    fallback: Nothing in this Agreement prevents a party from bringing a claim.
  - id: volume_restriction
    title: Limit on volume
    description: Use above a threshold is barred, costs more or needs consent.
    explanation: Going over a limit would cost more, or need consent.
    ask: Check the limit against expected use.
  - id: audit_rights
    title: Audit rights
    description: A party may audit or inspect the other's books, records or premises.
    explanation: One side could inspect the other's records or premises.
    ask: Ask for notice, and one audit a year at most.
    fallback: >-
      An audit may take place once a year, on 30 days' notice, in business hours and at the auditing party's cost.
  - id: post_termination_services
    title: Duties after the end
    description: >-
      A party has duties after termination or expiry, such as transition, payment, transfer, wind-down or a last
      purchase.
    explanation: Some work or payments go on after the contract ends.
    ask: Check how long they last and who pays.
    fallback: Transition help is given for up to 90 days, at the rates then in force.
  - id: non_disparagement
    title: No disparagement
    description: A party may not disparage the other or harm its reputation.
    explanation: What one side may say about the other is restricted.
    ask: Ask for an exception for truthful statements.
    fallback: This does not restrict truthful statements that the law requires.
  - id: missing_termination_right
    title: No way out
    description: Nothing lets a party terminate, for cause or without it.
    explanation: No right to end the contract early was found, even after a breach.
    ask: Ask for a right to end it for breach.
    fallback: >-
      Either party may terminate this Agreement if the other does not cure a material breach within 30 days of notice.
  - id: license_grant
    title: Licence granted
    severity: note
    description: One party grants the other a licence.
    explanation: One side may use the other's intellectual property.
    ask: Check that it fits the intended use.
  - id: anti_assignment
    title: Assignment is restricted
    severity: note
    description: Assigning the contract needs the other party's consent, or notice to it.
    explanation: The contract can't be freely passed to another company.
    ask: Ask for an exception for affiliates and successors.
    fallback: Either party may assign this Agreement to an affiliate or to a successor to its business.
  - id: non_transferable_license
    title: Licence can't be transferred
    severity: note
    description: The licensee may not transfer its licence, or only with consent.
    explanation: The licence can't be passed to another company.
    ask: Check whether affiliates or a buyer would need it.
  - id: affiliate_license_licensor
    title: Licence covers the licensor's affiliates
    severity: note
    description: A licence is granted by the licensor's affiliates, or includes their intellectual property.
    explanation: Related companies' intellectual property is licensed too.
    ask: Check which companies it reaches.
  - id: affiliate_license_licensee
    title: Licence extends to affiliates
    severity: note
    description: A licence is granted to the licensee's affiliates too, or may be sublicensed to them.
    explanation: Related companies may use the licence too.
    ask: Check which companies it reaches.
  - id: competitive_restriction_exception
    title: Exception to a restriction
    severity: note
    description: An exception to a non-compete, to exclusivity or to a ban on soliciting customers.
    explanation: Some business is let out of a restriction on competing.
    ask: Check that it covers today's business.
  - id: warranty_duration
    title: Warranty period
    severity: note
    description: How long a warranty against defects or errors lasts.
    explanation: Defects are covered only for a set time.
    ask: Check that the period is right for the product.
  - id: insurance
    title: Insurance required
    severity: note
    description: A party must keep insurance for the other's benefit.
    explanation: Insurance has to be bought and kept up.
    ask: Check it against the policies in place.
  - id: third_party_beneficiary
    title: Outsiders can enforce it
    severity: note
    description: Someone who is not a party benefits from the contract and can enforce it.
    explanation: Someone who did not sign could sue on the contract.
    ask: Check who they are.
    fallback: No one but the parties has rights under this Agreement.
  - id: missing_confidentiality
    title: No duty of confidence
    severity: note
    description: Nothing requires a party to keep the other's information confidential.
    explanation: No duty to keep information confidential was found.
    ask: Check that a separate NDA covers it.
    fallback: >-
      Each party will keep the other's non-public information confidential, and use it only to perform this Agreement.
  - id: missing_force_majeure
    title: No excuse for disasters
    severity: note
    description: Nothing excuses a party for events beyond its control.
    explanation: No clause was found that excuses a delay which no one could prevent.
    ask: Ask for a force majeure clause.
    fallback: Neither party is liable for a delay caused by events beyond its reasonable control.
  - id: data_return
    title: Return of data
    severity: note
    description: The customer may export its data, or the provider must return it.
    explanation: The customer's data has to be handed back.
    ask: Check the format and the deadline.

combinations:
  - all_of: [indemnification, missing_liability_cap]
    explanation: The indemnity has no cap, so there is no limit to what it could cost.
  - all_of: [auto_renewal, minimum_commitment]
    none_of: [termination_for_convenience]
    explanation: A missed notice date would bring another term of minimums, with no way to leave early.
  - all_of: [exclusivity, missing_termination_right]
    explanation: The deal is exclusive, and there is no way out if it goes badly.
